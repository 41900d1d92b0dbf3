"""One short paper, in each of the formats."""

import io

SHEET = "sample,pH\nS1,6.1\nS2,6.4\nS3,5.9\n"
SECTIONS = {
    "Introduction": ["Soils in Brazil were sampled in 1999 and stored at 4 °C (Silva et al., 2001)."],
    "Methods": [
        "The study site is a grassland near Ames, Iowa, USA (42.03° N, 93.62° W), at 290 m above sea level.",
        "Soil cores (0-15 cm depth) were collected from the field plots on 12 June 2021.",
        "Samples were stored at -80 °C until DNA extraction.",
        "DNA was extracted with a kit (Qiagen, Hilden, Germany) and stored at -20 °C.",
        "The V4 region of the 16S rRNA gene was amplified and sequenced in Lemont, Illinois.",
    ],
    "References": ["Metagenomic sequencing of soil collected in Peru in May 2010."],
}
FACTS = {
    "geo_loc_name": "USA: Iowa, Ames",
    "lat_lon": "42.03 -93.62",
    "elev": "290 m",
    "depth": "0-15 cm",
    "collection_date": "2021-06-12",
    "samp_store_temp": "-80 Cel",
    "store_cond": "frozen",
    "growth_facil": "field",
    "analysis_type": "amplicon sequencing assay",
}


def marked_up(heading="{}", paragraph="{}"):
    parts = ([heading.format(name), *map(paragraph.format, texts)] for name, texts in SECTIONS.items())
    return "\n\n".join(each for part in parts for each in part) + "\n"


def word():
    import docx

    document, stream = docx.Document(), io.BytesIO()
    for text in marked_up().split("\n\n"):
        document.add_paragraph(text.strip())
    document.save(stream)
    return stream.getvalue()


def pdf(pages):
    """A PDF with these lines on its pages."""
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for lines in pages:
        escaped = (line.replace("(", r"\(").replace(")", r"\)") for line in lines)
        text = "BT /F 8 Tf 11 TL 30 800 Td " + " ".join(f"({line}) '" for line in escaped) + " ET"
        objects.append(f"<< /Length {len(text)} >>\nstream\n{text}\nendstream")
        resources = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects)} 0 R >>")
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects[1] = f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"
    body, places = "%PDF-1.4\n", ""
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n0000000000 65535 f \n{places}trailer\n<< /Size {size} /Root 1 0 R >>\n"
    return f"{body}{end}startxref\n{len(body)}\n%%EOF".encode("cp1252")


def numbered_pdf():
    """A page for each section, with line numbers that fall within sentences."""
    import textwrap

    pages = ([name, *textwrap.wrap(" ".join(texts), 28)] for name, texts in SECTIONS.items())
    return pdf([[f"{at} {line}" for at, line in enumerate(page, 10)] for page in pages])


def formats():
    latex = (
        marked_up("\\section{{{}}}")
        .replace("-80 °C", r"\SI{-80}{\degreeCelsius}")
        .replace("42.03°", r"$42.03^\circ$")
    )
    code = "```{r}\n# Samples were stored at 4 °C.\n```\n\n"
    return {
        "paper.pdf": numbered_pdf(),
        "paper.docx": word(),
        "paper.md": marked_up("## {}").encode(),
        "paper.Rmd": (
            marked_up("# {}")
            .replace("Samples were", code + "Samples were")
            .replace("-80 °C", r"$-80^{\circ}$C")
        ).encode(),
        "paper.tex": f"\\begin{{document}}\n% Soil was kept at 4 °C.\n{latex}\\end{{document}}".encode(),
        "paper.html": marked_up("<h2>{}</h2>", "<p>{}</p>").replace("°", "&deg;").encode(),
        "paper.txt": marked_up().replace("\n", "\r\n").encode("cp1252"),
    }
