"""`kenken-cp verify`"""

import json
from typing import Annotated

import typer

from kenken_cp.api.verifying import verify
from kenken_cp.cli.flags import Json, flag
from kenken_cp.cli.output import Exit, say
from kenken_cp.core.limits import DEFAULT_TIMEOUT

_EXIT_OF_STATUS = {"verified": Exit.DONE, "rejected": Exit.BAD_CERTIFICATE, "unknown": Exit.GAVE_UP}


def verify_command(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A folder that check has written.")],
    timeout: Annotated[float, flag("Seconds; 0 for no limit.", "S")] = DEFAULT_TIMEOUT,
    as_json: Json = False,
) -> Exit:
    """Tell whether a certificate holds, trusting nothing in it.

    Exit codes: 0 it holds, 6 it does not, 3 out of time.

    Examples:
      check puzzle.txt --certificate proof
      verify proof
    """
    result = verify(folder, timeout=timeout)
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        say(result.status, folder)
        say(result)
    return _EXIT_OF_STATUS[result.status]
