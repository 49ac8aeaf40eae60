"""Where the `dbu` program begins."""

import gc


def launch() -> int:
    """Importing makes no garbage, and exiting frees all, so the collector sits out both."""
    gc.disable()
    try:
        from cli.main import main
    except KeyboardInterrupt:
        return 130

    gc.freeze()
    gc.set_threshold(50_000)  # Long work holds many objects, and makes next to no cycles.
    gc.enable()
    status = main()
    gc.freeze()
    return status
