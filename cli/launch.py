"""Where the `dbu` program begins."""

import gc


def launch() -> int:
    try:
        return _run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps a Ctrl-C that comes while a class is being made.
        if isinstance(error.__cause__ or error, KeyboardInterrupt):
            return 130
        raise


def _run() -> int:
    """Run with garbage collection off during imports, which make no garbage, and at exit."""
    gc.disable()
    from cli.shell.main import main

    gc.freeze()
    # Collect rarely: long operations hold many objects and make almost no cycles.
    gc.set_threshold(50_000)
    gc.enable()
    status = main()
    gc.freeze()
    return status
