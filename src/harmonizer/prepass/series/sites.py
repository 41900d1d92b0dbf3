"""Which site each reading belongs to: from columns, headers, another table or the file's name."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from harmonizer.coded import groups
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, pattern, says, words
from harmonizer.prepass.series import names
from harmonizer.prepass.series.choices import columns_form
from harmonizer.prepass.series.coordinate_columns import coordinate_columns, position_columns, site_column
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.headers import depth_of, without_date
from harmonizer.prepass.series.site_names import folded, mentioned
from harmonizer.prepass.series.stated import stated_about
from harmonizer.prepass.series.variables import Channel, Variables
from harmonizer.recipe.forms import FreeText, OneOf, options_of
from harmonizer.recipe.reshape.coding import coded, combinations, keys_of
from harmonizer.recipe.steps import Combine, Constant, Lookup
from harmonizer.tables import Table
from harmonizer.values import is_missing, parse_number
from harmonizer.wording import counted

FILE_NAME, HEADERS = "file name", "headers"
_DATE_LIKE = re.compile(r"(?i)(19|20)\d\d(\d\d){0,5}|\d*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\d+")
_LENGTH = re.compile(
    r"(?i)[-_ ]\d+(\.\d+)?(-\d+)? ?(cm|mm|m|in)(?![a-z\d])-?|s/n:? \d+| #\d+|_\dx\d+m?(?=_|$)|^V_TE\d{3}M?$"
)
# NEON's site and soil plot; the site of AmeriFlux, FLUXNET or ICOS.
_NETWORK_FILE = re.compile(
    r"NEON\.D\d\d\.([A-Z]{4})\.DP[\d.]{12}(\d{3})"
    r"|(?:(?:AMF|FLX|ICOSETC)_|(?=.{6}_H[HR]_\d{12}_))([A-Z]{2}-\w{3})_"
)
_TOMST_FILE = re.compile(r"data_(9\d{7})_[\d_]+")
_ZENTRA_SERIAL = re.compile(r"[z0]6-\d{5}\b")
_LAYER = re.compile(r"(?i)(?<=\w)[-_ ]\d+-\d+ ?cm$")
_IN_PREAMBLE = re.compile(r"(?i)^\W*(?:site|station)(?:[ _]?(?:id|name|code))? ?[:=] ?([^,;\t]+)|^TOA5 (\S+)")


def known_sites(auxiliaries: Sequence[Table]) -> list[str]:
    """The sites that the package's other tables list, as those spell them."""
    columns = [table.column(name) for table in auxiliaries if (name := site_column(table))]
    return list(dict.fromkeys(text for each in columns for text in each.values if not is_missing(text)))


def site_columns(table: Table, channels: Sequence[Channel] = ()) -> list[str]:
    readings = {each.column.name for each in channels}
    found = [name for name in headers_of(table.by_name, "site_columns") if name not in readings]
    return [name for name in found if not all(map(is_missing, table.column(name).values))]


def draft_site(
    draft: SeriesDraft,
    table: Table,
    channels: Sequence[Channel],
    known: Sequence[str],
    listed_sites: Mapping[Channel, str],
    keys: Sequence[str],
    for_each: bool = False,
) -> dict[Channel, str] | None:
    """Return each channel's site, or draft the steps that give each row its site and return None.

    `keys` are the columns of time, depth and sensor: rows that agree in them must differ in site.
    With `for_each`, one site for the whole table is returned for each channel too.
    """
    in_headers = dict(listed_sites) or _sites_in_headers(draft.variables, channels, known)
    columns = site_columns(table, channels)
    guess, why, certain = _guess(draft, table, columns, in_headers, known, keys)
    answer = draft.choices.ask(
        draft.choices.about("site", table, guess),
        f"What names the sites of {table.name}?",
        guess,
        why,
        OneOf(options=options_of({FILE_NAME: "The file's name", HEADERS: "The headers of the readings"})),
        columns_form(table, "Columns that name a site together"),
        FreeText(label="One name for all its rows"),
        certain=certain,
        likely=[*columns, FILE_NAME, *[HEADERS] * bool(in_headers), *known[:3]],
        slot=draft.series.site,
    )
    answer = answer or guess
    why = why if answer == guess else "As the question about sites was answered."
    if answer == HEADERS:
        return {each: in_headers.get(each) or each.name for each in channels}
    if chosen := columns_form(table).read(answer):
        _from_columns(draft, table, chosen, known, why)
    else:
        name = _from_file_name(draft.variables, table, known) if answer == FILE_NAME else answer
        if for_each:
            return dict.fromkeys(channels, name)
        draft.add(Constant(table=table.name, into=names.SITE, value=name), why)
    return None


def _from_columns(
    draft: SeriesDraft, table: Table, columns: Sequence[str], known: Sequence[str], why: str
) -> None:
    written = {
        "_".join(filter(None, parts)): "_".join(each for each in parts if not is_missing(each))
        for parts in combinations(list(map(table.column, columns)))[0]
    }
    spellings = {folded(name): name for name in reversed(known)}
    # A sample's name may end in its depth, which is no part of its site.
    bare = {text: _LAYER.sub("", name or text) for text, name in written.items() if text}
    rows = {text: text if text in known else spellings.get(folded(name), name) for text, name in bare.items()}
    is_respelled = any(text != name for text, name in rows.items())
    draft.add(
        Combine(
            table=table.name,
            into=names.SITE_AS_WRITTEN if is_respelled else names.SITE,
            columns=tuple(columns),
        ),
        why,
    )
    if is_respelled:
        step = Lookup(
            table=table.name, column=names.SITE_AS_WRITTEN, into=(names.SITE,), rows=tuple(rows.items())
        )
        draft.add(step, "The sites are spelled as in any table of locations, and without depths.")


def _guess(
    draft: SeriesDraft,
    table: Table,
    columns: Sequence[str],
    in_headers: Mapping[Channel, str],
    known: Sequence[str],
    keys: Sequence[str],
) -> tuple[str, str, bool]:
    folded_known = set(map(folded, known))
    others = headers_of(table.by_name, "side_site_columns")
    matching = [name for name in (*columns, *others) if _share_known(table, name, folded_known) >= 0.5]
    if matching:
        best = max(matching, key=lambda name: len(table.column(name).values))
        finer = [name for name in columns if _count(table, [best, name]) > _count(table, [best])]
        if finer and any({best, *finer} <= each.by_name.keys() for each in _locations(draft, table)):
            return " + ".join([best, *finer]), "A table of locations has these columns too.", False
        return best, f"{best} holds the sites that another table lists.", not finer
    if columns:
        chosen, why, certain = _best_columns(table, columns, keys)
        if wider := _wider_than(table, chosen.split(" + "), keys, _locations(draft, table)):
            return f"{wider} + {chosen}", f"{chosen} alone does not tell the places of {wider} apart.", False
        return chosen, why + " The headers may name sites too." * bool(in_headers), certain and not in_headers
    if _NETWORK_FILE.match(PurePosixPath(table.file).name):
        return FILE_NAME, "The file is named as its network names them.", True
    if in_headers and len(known) == 1 and known[0] not in in_headers.values():
        return known[0], "The package lists one site, though the headers may name several.", False
    if in_headers:
        found = list(dict.fromkeys(in_headers.values()))
        return (
            HEADERS,
            f"The headers, or a table of sensors, name {', '.join(found[:6])}.",
            set(found) <= set(known),
        )
    if mentioned(known, table.name):
        return FILE_NAME, "The file is named after a site that another table lists.", True
    if coordinate_columns(table) and (found := _with_one_position(table, others)):
        return found[0], f"Each value of {found[0]} has its own coordinates.", False
    if telling := _telling_rows_apart(table, keys):
        return telling, f"Rows with the same time and depth differ in {telling}.", False
    if _count(table, place := position_columns(table)) > 1:
        return " + ".join(place), "Nothing names the sites, so their coordinates do.", False
    if len(known) == 1:
        return known[0], "The package lists this one site.", True
    return _one_site(draft, table, known)


def _one_site(draft: SeriesDraft, table: Table, known: Sequence[str]) -> tuple[str, str, bool]:
    if fact := stated_about(draft.given, table).get("site"):
        return fact.text, fact.reason, fact.is_own
    for line in table.preamble:
        if match := _IN_PREAMBLE.search(line):
            return (match[1] or match[2]).strip(), f"The file starts with {line[:60]!r}.", bool(match[1])
    if (serial := _ZENTRA_SERIAL.match(table.columns[0].definition)) and serial[0] not in table.name:
        return serial[0], "Nothing names a site, so the logger's serial number does.", False
    return (
        FILE_NAME,
        f"Nothing names a site, so the file's name gives {_from_file_name(draft.variables, table, known)!r}.",
        False,
    )


def _locations(draft: SeriesDraft, table: Table) -> list[Table]:
    return [each for each in draft.tables if each.name != table.name and coordinate_columns(each)]


def _wider_than(
    table: Table, sites: Sequence[str], keys: Sequence[str], locations: Sequence[Table]
) -> str | None:
    """A column of blocks or of a table of locations, that tells apart rows which these sites do not."""
    shared = [name for each in locations for name in each.by_name if name in table.by_name]
    shared += headers_of(table.by_name, "block_columns")
    labels = (name for name in shared if name not in (*sites, *keys, *coordinate_columns(table)))
    alone = _count(table, [*keys, *sites]) if table.by_name.keys() >= set(sites) else table.row_count
    return next(
        (name for name in labels if alone < table.row_count and _count(table, [*keys, *sites, name]) > alone),
        None,
    )


def _telling_rows_apart(table: Table, keys: Sequence[str]) -> str | None:
    """The coarsest column of labels that separates the rows which `keys` leave alike."""
    labels = [
        each.name
        for each in table.columns
        if each.name not in keys
        and not all(is_missing(t) or parse_number(t) is not None for t in each.values[:50])
        if not headers_of([each.name], "treatment_columns")
        and not re.search(r"(?i)flag|note|comment|qc", each.name)
    ]
    if not labels or _count(table, keys) > 0.9 * table.row_count:
        return None
    unique = [name for name in labels if _count(table, [*keys, name]) > 0.9 * table.row_count]
    return min(unique, key=lambda name: _count(table, [name]), default=None)


def _share_known(table: Table, name: str, known: set[str]) -> float:
    texts = [text for text in table.column(name).values[:2000] if text]
    return sum(folded(text) in known for text in texts) / max(len(texts), 1) if known else 0


def _count(table: Table, columns: Sequence[str]) -> int:
    return _distinct_rows(table, tuple(columns)) if columns else 1


@remembered
def _distinct_rows(table: Table, columns: tuple[str, ...]) -> int:
    return len(groups(keys_of(coded(list(map(table.column, columns)))))[1])


def _with_one_position(table: Table, columns: Sequence[str]) -> list[str]:
    """The columns of which each value has one pair of coordinates, the coarsest first."""
    place = position_columns(table)
    fixing = [name for name in columns if _count(table, [name, *place]) <= 1.1 * _count(table, [name])]
    return sorted(fixing, key=lambda name: _count(table, [name]))


def _best_columns(table: Table, columns: Sequence[str], keys: Sequence[str]) -> tuple[str, str, bool]:
    if coordinate_columns(table) and (placing := _with_one_position(table, columns)):
        return (
            placing[0],
            f"Each value of {placing[0]} has its own coordinates.",
            _count(table, columns) == _count(table, placing[:1]),
        )
    chosen = [columns[0]]
    for name in columns[1:]:
        if _count(table, [*keys, *chosen, name]) > _count(table, [*keys, *chosen]):
            chosen = [name] if _count(table, [*chosen, name]) == _count(table, [name]) else [*chosen, name]
    has_one_place = not coordinate_columns(table) or _count(
        table, [*chosen, *position_columns(table)]
    ) == _count(table, chosen)
    certain = _count(table, columns) == _count(table, columns[:1]) and has_one_place
    why = f"{' + '.join(chosen)} gives {counted(_count(table, chosen), 'site')}."
    return " + ".join(chosen), why + " Other columns would give more or fewer." * (not certain), certain


@remembered
def _names_nothing(variables: Variables, token: str) -> bool:
    text = words(token)
    is_filler = all(
        pattern("filler").fullmatch(word)
        or says(word, "reading")
        or variables.named_in(word)
        or variables.unit_of(word)
        for word in text.split()
    )
    is_length = bool(depth_of(token)) and not re.search(r"[a-z]{3}", text.replace("inch", ""))
    return is_filler or is_length or says(token, "sensor_models")


def _sites_in_headers(
    variables: Variables, channels: Sequence[Channel], known: Sequence[str]
) -> dict[Channel, str]:
    listed = {each: mentioned([name for name in known if not name.isdigit()], each.name) for each in channels}
    if all(listed.values()):
        return {each: name for each, name in listed.items() if name}
    rests = {}
    for each in channels:
        tokens = [
            token
            for token in re.split(r"[\s_.()\[\]/:,]+", _LENGTH.sub("_", without_date(each.name)))
            if token
        ]
        kept = [
            at
            for at, token in enumerate(tokens)
            if not token.isdigit() and not _names_nothing(variables, token)
        ]
        # The number in `Plot 3` belongs to the name.
        kept += [at + 1 for at in kept if headers_of([tokens[at]], "site_columns") and at + 1 < len(tokens)]
        rests[each] = "_".join(tokens[at] for at in sorted(set(kept)))
    by_variable = [{rests[each] for each in channels if each.variable == name} for name in variables.slots]
    are_sensors = all(
        re.fullmatch(r"(?i)[a-z]|[sp]\d+|\w*(sensor|probe)\d+", rest) for rest in rests.values()
    )
    return rests if all(rests.values()) and max(map(len, by_variable)) > 1 and not are_sensors else {}


def _from_file_name(variables: Variables, table: Table, known: Sequence[str]) -> str:
    """Derive a site from a sheet's or file's name: `North_Field dataset_2019_Oct11.csv` gives `North`."""
    if name := mentioned(known, table.sheet) or mentioned(known, table.name):
        return name
    path = PurePosixPath(table.file)
    if network := _NETWORK_FILE.match(path.name):
        return "_".join(filter(None, network.groups()))
    if serial := _TOMST_FILE.fullmatch(path.stem):
        return serial[1]
    for text in (table.sheet, path.stem, path.parent.name):
        text = re.sub(r"(?<!\d)(19|20)\d\d[-_.]\d\d[-_.]\d\d.*| \d\d?[A-Z][a-z]{2}\d\d.*| \(\d+\)$", "", text)
        tokens = [token for token in re.split(r"[\s_]+", text) if token]
        kept = [
            each
            for each in tokens
            if not _names_nothing(variables, each) and not all(map(_is_date, each.split("-")))
        ]
        if any(not each.isdigit() for each in kept) or (kept and text == path.stem):
            return "_".join(kept)
    return path.stem


def _is_date(token: str) -> bool:
    return bool(_DATE_LIKE.fullmatch(token))
