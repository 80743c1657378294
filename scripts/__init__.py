"""The steps of project.yml. Run them from the project root, as `python -m scripts.NAME`."""
