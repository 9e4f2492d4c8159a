"""The `prscrape` command."""

import gc
import sys


def main() -> None:
    # What the imports make lives as long as the process. Searching it for garbage, while they run and
    # again at exit, would take a sixth of a short run.
    gc.disable()
    try:
        from prscrape import cli
        from prscrape.cli.group import preload

        preload(sys.argv[1:])
        gc.freeze()
        gc.enable()
        cli.main()
    except KeyboardInterrupt:  # before a command runs; from then on Typer does the same
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # also what the command imported


if __name__ == "__main__":  # a spawned worker process imports this module too
    main()
