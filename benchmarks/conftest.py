def pytest_addoption(parser):
    parser.addoption("--limit", metavar="PROGRAM", help="A tuned C program for random games, to compare playouts with.")
