"""Sends pyslang's version on a line, or an empty line if there is none, and then serves axfp."""

import sys

try:
    from pyslang import __version__ as version
except ImportError:
    version = ""
print(version, flush=True)
if version == sys.argv[1]:
    import serve

    serve.main()
