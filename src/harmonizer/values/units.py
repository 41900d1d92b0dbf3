"""Units as people write them, turned into UCUM codes. Nothing here needs pint."""

import re
import unicodedata
from functools import lru_cache

from harmonizer.values.unit_names import ATOMS, COMPOUND_DIMENSIONS, PHRASES, QUALIFIERS, SPELLINGS

Factors = list[tuple[str, int]]
"""UCUM atoms with their powers. The first is the numerator, and all others divide it."""

_MOLAR = re.compile(r"(?<![A-Za-z])([munp])M(?![A-Za-z])|^M$")
_MEGAGRAM = re.compile(r"^Mg(?=[\s_./]*(per[\s_.]*)?(m\^?-?3|ha))")
_MILLIMOLES_OF_CHARGE = re.compile(r"^mmol(c|\s?\([+c]\)|\+)")
_PHRASES = [(re.compile(pattern), spelling) for pattern, spelling in PHRASES]
_TOKEN = re.compile(r"(caco3|[a-z%]+)(?:\^?[-.]?(\d)(?!\d))?|(/)|([\s_.,*·⋅()\[\]{}-])|(.)")
_FACTOR = re.compile(r"(.*?)(\d?)")
_RUN_TOGETHER = re.compile(
    r"[kmunp]g|[cmunp]?mol|[mu]eq|[mud]s|[mu]l|[ck]m|mm|pp[mbt]|cell|copies|cfu|micro|milli|nano|gram|met[er]"
    r"|perc|pct|%|g(l|kg|dw)$|[gmlw]per"
)
"""The starts of units that people run together. Other words spell one by chance: `mid` is not mi/d."""
_SIEMENS = {"s": "S", "ms": "mS", "us": "uS", "ds": "dS"}


@lru_cache(maxsize=4096)
def parse_unit(text: str) -> str | None:
    """The UCUM code of a unit. What is measured (`N`, `dry soil`) is no part of it.

    >>> [parse_unit(text) for text in ("µmol kg-1", "mg_N_per_l", "°C", "ugpergsoil", "ppm")]
    ['umol/kg', 'mg/L', 'Cel', 'ug/g', '[ppm]']
    >>> parse_unit("bananas")
    """
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("˚", "°")).strip()
    if text in ATOMS:
        return text
    if len(text) > 60:
        return None
    text = text.replace("μ", "u").replace("−", "-").replace("–", "-")
    text = _MEGAGRAM.sub("tonne", text)
    text = _MILLIMOLES_OF_CHARGE.sub("meq", text)
    text = _MOLAR.sub(lambda match: f"{match[1] or ''}mol/L", text).lower()
    for pattern, spelling in _PHRASES:
        text = pattern.sub(spelling, text)
    found = _read_factors(text)
    if not found:
        return None
    code = "/".join(f"{atom}{power if power > 1 else ''}" for atom, power in found)
    return code if code in ATOMS or dimension(code) in COMPOUND_DIMENSIONS.values() else None


def factors(unit: str) -> Factors:
    """
    >>> factors("mg/m3/d")
    [('mg', 1), ('m', 3), ('d', 1)]
    """
    matches = (_FACTOR.fullmatch(part) for part in unit.split("/"))
    return [(match[1], int(match[2] or 1)) if match[1] else (match[2], 1) for match in matches if match]


@lru_cache(maxsize=1024)
def dimension(unit: str) -> str:
    """What a UCUM unit measures. Units convert into each other where their dimensions are equal.

    >>> [dimension(unit) for unit in ("cm", "%", "mg/kg", "mg/m3", "umol/L", "umol/kg")]
    ['length', 'fraction', 'fraction', 'mass/volume', 'amount/volume', 'amount/mass']
    """
    if any(atom not in ATOMS for atom, _ in factors(unit)):
        return unit
    names = {("length", 2): "area", ("length", 3): "volume"}
    spelled = "/".join(
        names.get((ATOMS[atom], power), ATOMS[atom] + (str(power) if power > 1 else ""))
        for atom, power in factors(unit)
    )
    return COMPOUND_DIMENSIONS.get(spelled, spelled)


def is_concentration(unit: str) -> bool:
    """Whether the unit says how much of something a sample holds, by any measure."""
    amount, _, per = dimension(unit).partition("/")
    return amount in ("fraction", "salinity") or (
        amount in ("mass", "amount", "charge", "volume") and per in ("mass", "volume")
    )


def _read_factors(text: str) -> Factors | None:
    found: Factors = []
    divided = False
    for word, power, slash, _gap, stray in _TOKEN.findall(text):
        if stray:
            return None
        divided = divided or bool(slash)
        if not word or (found and word + power in QUALIFIERS):
            continue
        pieces = _pieces(word, whole=not (found or power))
        if pieces is None or (not found and pieces[0] in QUALIFIERS and pieces[0] not in SPELLINGS):
            return None
        for piece in pieces:
            divided = divided or piece == "per"
            if piece != "per" and not (found and piece in QUALIFIERS):
                found.append((piece, 1))
        if power and found:
            found[-1] = (found[-1][0], int(power))
        if divided and len(found) == 1 and text.lstrip().startswith(("/", "per ", "per_", "per.")):
            found.insert(0, ("", 1))
    return _as_atoms(found)


def _as_atoms(found: Factors) -> Factors | None:
    atoms = [("1" if not word else SPELLINGS.get(word, ""), power) for word, power in found]
    # Lower-case `ms/cm` and `us_cm` can only be conductivities.
    if len(atoms) == 2 and found[0][0] in _SIEMENS and atoms[1][0] in ("cm", "m") and atoms[1][1] == 1:
        atoms[0] = (_SIEMENS[found[0][0]], 1)
    return atoms if all(atom for atom, _ in atoms) else None


def _pieces(word: str, whole: bool) -> list[str] | None:
    """Cut a run-together word such as `ugpergsoil`."""
    if word == "per" or word in QUALIFIERS or word in SPELLINGS or (word in _SIEMENS and whole):
        return [word]
    pieces = _cut(word)
    if not pieces or not whole:
        return pieces
    return pieces if _RUN_TOGETHER.match(word) and len(pieces) > 1 else None


@lru_cache(maxsize=4096)
def _cut(word: str) -> list[str] | None:
    for end in range(len(word), 0, -1):
        head, tail = word[:end], word[end:]
        if head in SPELLINGS or head in QUALIFIERS or head == "per" or (head in _SIEMENS and tail):
            rest = _cut(tail) if tail else []
            if rest is not None:
                return [head, *rest]
    return None
