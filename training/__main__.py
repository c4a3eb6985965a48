"""For launchers that take a module: `accelerate launch -m training build ...`."""

from training.cli import main

if __name__ == "__main__":
    main()
