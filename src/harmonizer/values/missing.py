"""Texts that stand for "no value"."""

import re

_PLAIN_CODES = (
    r"n[/\\]?a|n\.a\.?|n[./]d\.?|nan|null|<na>|#(?:n/a|value!|div/0!|ref!|num!|name\?|null!)|[-–—_.?*/ ]+"
    r"|missing(?: ?:.*)?|restricted[ _]access|no[ _]?(?:data|value|info|information)|-9{3,}(?:[.,](?:0*|9+))?"
    r"|not[ _]?(?:applicable|available|collected|provided|determined|measured|recorded|reported|sampled"
    r"|analy[sz]ed|specified|tested|taken)\.?"
    # Spanish, Portuguese, French and German.
    r"|s/[di]|s\. ?[di]\.|n\. [ad]\.|k\. ?a\.?|o\. ?a\.|n\. ?[bv]\."
    r"|(?:sin|sem)[ _](?:da[td]os?|informaci[oó]n|informa[cç][aã]o|registros?|medir|determinar)"
    r"|(?:no|n[aã]o)[ _](?:(?:se )?aplica(?:ble)?|aplic[aá]vel|disponible|dispon[ií]vel|hay datos"
    r"|(?:determin|registr|inform|anali[sz]|col?e[c]?t|evalu|avali)ad[oa]|medid[oa])"
    r"|non[ _](?:disponible|applicable|(?:d[ée]termin|mesur|renseign|analys|communiqu|pr[ée]lev)[ée]e?)"
    r"|sans[ _]objet|pas[ _]de[ _]donn[ée]es?|(?:donn[ée]es?[ _])?manquante?s?"
    r"|keine?[ _](?:angaben?|daten|wert|messung)|ohne[ _]angabe|entf[äa]llt|fehlt"
    r"|nicht[ _](?:bestimmt|gemessen|verf[üu]gbar|vorhanden|erfasst|erhoben|untersucht|zutreffend)"
)
_OTHER_CODES = (
    r"n[./]?[cdmrs]\.?|nil|none|nat|-?inf|unk|unknown|not known|tbd|blank|empty|no sample"
    r"|un(?:determined|specified|available|calculated)|(?:9{4,}|-8888|-7777|-6999)(?:[.,](?:0*|9+))?"
    r"|s\.d|n\. ?n\.|desconocid[oa]|desconhecid[oa]|inconnue?|unbekannt|ningun[oa]|nenhuma?|aucune?|keine?"
    r"|vac[ií]o|vazio|vide|leer|(?:sin muestra|sem amostra|pas d'[ée]chantillon|keine probe)"
)

is_plainly_missing = re.compile(_PLAIN_CODES, re.IGNORECASE).fullmatch
"""Matches the codes that mean nothing else even in free text, where `none` or `ND` may be an answer."""
_is_code = re.compile(f"{_PLAIN_CODES}|{_OTHER_CODES}", re.IGNORECASE).fullmatch


def is_missing(text: str) -> bool:
    """Whether a cell is blank or holds a usual code for "no value".

    >>> [is_missing(text) for text in ("", "n.d.", "-9999.0", "Not collected", "0", "-99.5")]
    [True, True, True, True, False, False]
    """
    text = text.strip()
    return not text or bool(_is_code(text.replace("−", "-")))
