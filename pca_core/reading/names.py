"""Column names: making them unique, and what they say about a column."""

import re
import unicodedata
from collections.abc import Iterable

from pca_core.reading.notes import Notes, named

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_NUMBER_SIGN = re.compile(r"[#№]|\b[Nn]\.?[°º]")


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:.* )?(?:{words})")


_SUBJECT = (
    "sample|subject|subj|patient|case|record|respondent|participant|specimen|individual|person|student|employee"
    "|customer|client|account|animal|plot"
)
# Each is matched against the whole of `words(name)`.
IDENTIFIER = re.compile(
    r"(?:.* )?(?:id|uid|uuid|identifier|barcode)(?: number| no| ref)?|id .*|unnamed 0(?: \d)?|index level 0"
    rf"|(?:{_SUBJECT}|user|gene|cust|row|resp|study|hh|p)id|seqn|lfdn|idno"
    rf"|(?:{_SUBJECT}|serial|row|roll|sl|sr)(?: code)? ?(?:number|no|nr|num)|s (?:number|no|nr|num)"
)
MAY_IDENTIFY = re.compile(
    r"|index|idx|no|nr|num|number|key|code|name|rowname|row|rownames|row names|obs|observation|serial"
    rf"|{_SUBJECT}|entrez|entrezgene"
)
COUNTER = _ending(
    "no|nr|num|number|index|idx|(?:std|run)?order|run|trial|seq|sequence|scan|row|line|item|entry|reading|record"
    "|versuch|essai"
)
ROW_NAMES = re.compile(r"X(?:\.\d)?|\.\.\.1")
"""What R calls a column without a name. Matched against the name as written."""
SUBJECT = re.compile("subject|subj|patient|participant|individual|sample|animal|plot")
PLACE = _ending("county|district|tract|municipality|commune|station|store|school|branch|room|well|clone")
MEASURE = _ending(
    "dose|dosage|conc|concentration|age|depth|distance|length|height|weight|mass|temp|temperature|pressure|speed|ph"
    "|angle|direction|score|price|amount|duration|seconds|minutes|hours|days|weeks|months|years|mg|kg|ml|mm|cm|km"
)
MAY_MEASURE = re.compile(r"index|no|num|number")
QUANTITY = re.compile(r".+ (?:per|in|to|since) .+|(?:number|count|lines|days|years) of .+")
CODE = _ending("code|zip|zipcode|postcode|fips|phone|isbn|ean")
CLASS = re.compile(
    r"(?:.* )?(?:class|label|target|group|cluster|category|type|species|cultivar|cultivator|variety|outcome|diagnosis"
    r"|digit|batch|sex|gender|origin|region|treatment|condition|segment|genotype|classe|klasse|gruppe|groupe|grupo)"
    r"|labels|classes|status|survived|churn|channel|site|plate|block|rep|replicate|fold|season|vial|inj"
)
YEAR = re.compile(r"(?:.* )?(?:year|yr|jahr|année|annee|año|ano|anno|jaar|rok)(?: .*)?")
DATE = re.compile(r"(?:.* )?(?:date|datum|fecha|timestamp|datetime|epoch)|date .*|time|when")
ELAPSED = re.compile(r"(?:elapsed )?time(?: (?:s|sec|seconds|ms|min|minutes|h|hours))?")
DATE_PARTS = {"year": 99, "yr": 99, "model year": 99, "quarter": 4, "month": 12, "mnth": 12, "weekday": 7}
SPANS = {"week": 53, "day": 31, "hour": 24}
"""Each with its greatest value as a part of a date. The spans may also be durations."""
DATE_PART = re.compile("|".join(DATE_PARTS | SPANS))
MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
FEATURE = re.compile(
    r"(?:.* )?(?:genes?|geneid|ensgene|ensembl|probes?|probeset|transcripts?|proteins?|peptides?|metabolites?|otu|asv"
    r"|taxon|taxa|features?|variables?|analytes?|wavelengths?|wavenumbers?|raman shift|ppm|m z|id ref)(?: .*)?|nm|cm 1"
)
ANNOTATION = _ending("length|width|start|end|stop|chr|chrom|chromosome|strand|position|gc|total|sum|mean|average")
HEADING = re.compile(r"(?:.* )?(?:name|country|state|city|date|time|month|year|item|product)")


def words(name: str) -> str:
    """'PassengerId' and 'passenger_id' as 'passenger id'."""
    return _WORD_BREAK.sub(" ", _NUMBER_SIGN.sub(" number ", name)).strip().lower()


def says(name: str, *patterns: re.Pattern[str]) -> bool:
    plain = words(name)
    return any(pattern.fullmatch(plain) for pattern in patterns)


def has_a_heading(cells: list[str]) -> bool:
    return any(says(cell, IDENTIFIER, MAY_IDENTIFY, FEATURE, HEADING, CLASS) for cell in cells if cell[:1].isalpha())


def unique_names(written: Iterable[str], stem: str, notes: Notes) -> list[str]:
    """Names on one line each. A blank one is numbered by its place, and a repeat gets a suffix."""
    names = [
        unicodedata.normalize("NFC", " ".join(name.split())) or f"{stem}_{at}" for at, name in enumerate(written, 1)
    ]
    taken = set(names)
    if len(taken) == len(names):
        return names
    last: dict[str, int] = {}
    for at, name in enumerate(names):
        if name in last:
            names[at], last[name] = free_name(name, taken, last[name] + 1)
            taken.add(names[at])
        else:
            last[name] = 1
    repeated = [name for name, suffix in last.items() if suffix > 1]
    notes.say(f"Repeated names were numbered to tell them apart: {named(repeated)}.")
    return names


def free_name(name: str, taken: set[str], suffix: int = 1) -> tuple[str, int]:
    """The first of name, name_2, name_3... that is not taken, with its number."""
    while (free := name if suffix == 1 else f"{name}_{suffix}") in taken:
        suffix += 1
    return free, suffix
