"""The README as a package index shows it, where there is no clone and a relative link leads nowhere."""

import re

_INSTALL = """With Python 3.11 or later:

```sh
pip install pente-core
```

"""


def description(readme: str) -> str:
    readme = re.sub(r"!\[.*\n+", "", readme)
    readme = re.sub(r"(?s)In a clone.*?(?=`pente` opens)", _INSTALL, readme)
    readme = re.sub(r"\[([^]]*)\]\((?!https:)([^)]*)\)", r"\1 (`\2`)", readme)
    return f"{readme}\nThese pages are in the source distribution.\n"
