"""The reasons for which a column is no variable, or only a doubtful one."""

from pca_core.dataset import Verdict
from pca_core.recipe import Role

MOST_GROUPS = 50

CONSTANT = Verdict(Role.ASIDE, "constant")
EMPTY = Verdict(Role.ASIDE, "empty")
MOSTLY_EMPTY = Verdict(Role.ASIDE, "more than half empty")
COUNTER = Verdict(Role.ASIDE, "a row counter")
IDENTIFIER = Verdict(Role.ASIDE, "an ID")
CODE = Verdict(Role.ASIDE, "a code, not a quantity")
DATES = Verdict(Role.ASIDE, "dates or times")
CLOCK = Verdict(Role.ASIDE, "the time of each row")
YEAR = Verdict(Role.ASIDE, "a calendar year")
OFF_AXIS = Verdict(Role.ASIDE, "not on the axis that the other headers form")
TEXT = Verdict(Role.ASIDE, "text")
MIXED = Verdict(Role.ASIDE, "numbers mixed with words or units")
CATEGORIES = Verdict(Role.GROUP, "text with few values")
CLASS_CODES = Verdict(Role.GROUP, "class codes")
LIKELY_CLASSES = Verdict(Role.GROUP, "seems to hold class codes")
TRUTHS = Verdict(Role.GROUP, "yes or no, true or false")
LABEL = Verdict(Role.LABEL, "names the rows")

# Doubts: the column stays a variable, and a notice gives the reason.
MAY_COUNT = Verdict(Role.VARIABLE, "goes up by one in every row, like a row counter")
MAY_RANK = Verdict(Role.VARIABLE, "holds every row number once, like an ID or a rank")
MAY_BE_CLASSES = Verdict(Role.VARIABLE, "only a few whole numbers, like class codes")
MAY_BE_CODE = Verdict(Role.VARIABLE, "leading zeros, like a code")
MAY_BE_WELLS = Verdict(Role.VARIABLE, "powers of ten such as 1E5, which may name plate wells")
MAY_BE_DATE = Verdict(Role.VARIABLE, "taken for a duration, but may be part of a date")
