from pente_cli.wording.rules import Sides, safe_text

__all__ = ["Sides", "safe_text"]
