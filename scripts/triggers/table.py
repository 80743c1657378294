import typer

from scripts.studies.triggers.table import main

if __name__ == "__main__":
    typer.run(main)
