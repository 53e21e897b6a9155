FEATURE_SHAPE: tuple[int, int]
FEATURE_SCALE: int
POOL_SCALE: int

def layer_formats() -> dict[str, tuple[tuple[int, ...], int]]: ...
