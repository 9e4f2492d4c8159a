"""The `prscrape` command."""

import gc
import sys


def main() -> None:
    """Import and run the command, with garbage collection paused during the imports."""
    # Imported objects live as long as the process. Searching them for garbage, during the imports and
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
