"""Small logger files."""


def daily(header, *rows):
    lines = (f"2022-06-{day:02} 10:00,{rows[(day - 1) % len(rows)]}\n" for day in range(1, 13))
    return f"Time,{header}\n{''.join(lines)}"
