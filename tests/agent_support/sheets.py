"""A small job whose open questions do not depend on how well columns are matched."""

SHEET = """\
samp_name,ph,Zq,habitat_note
S1,6.5,11.5,prairie dirt
S2,acid,12.5,prairie dirt
S3,7.1,13.5,prairie dirt
"""
CONTEXT = "Soil cores from a tallgrass prairie. Zq is the elevation in metres."
SOIL = "soil [ENVO:00001998]"


def cite(source, text):
    return [{"source": source, "quote_or_paraphrase": text}]


FROM_SHEET = cite("sheet", '"prairie dirt"')
