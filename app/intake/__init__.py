"""Files as people save them -> typed columns, with a notice for whatever was in doubt.

bytes -> grid (`delimited`, `workbook`) -> header and body (`header`, `cells`)
      -> typed columns (`columns`) -> a `Table` with its guesses -> a `core` data set
"""

from .field import Field
from .limits import Limits
from .matching import Matched, Value, read_like, rows_like, training_names
from .reading import Reading
from .table import Selection, Table, read_table

__all__ = [
    "Field",
    "Limits",
    "Matched",
    "Reading",
    "Selection",
    "Table",
    "Value",
    "read_like",
    "read_table",
    "rows_like",
    "training_names",
]
