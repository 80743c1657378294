import typer

from scripts.data.mine import main

if __name__ == "__main__":
    typer.run(main)
