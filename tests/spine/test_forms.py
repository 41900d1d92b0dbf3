"""Whatever a curator picks in a form is read back from the stored answer as it was picked."""

from hypothesis import given
from hypothesis import strategies as st

from harmonizer.recipe.forms import ForEach, RowsWith, SeveralOf

cells = st.text(' ab;=+,"[]{}', min_size=1, max_size=5).map(str.strip).filter(bool)
distinct_cells = st.lists(cells, min_size=1, max_size=4, unique=True)


@given(distinct_cells, distinct_cells, st.sampled_from(["; ", " + "]))
def test_several_of(chosen, others, separator):
    form = SeveralOf(texts=(*chosen, *others), separator=separator)
    assert form.read(form.spell(chosen)) == chosen


@given(st.dictionaries(cells, cells, min_size=1, max_size=4))
def test_for_each(answers):
    form = ForEach(items=tuple(answers))
    assert form.read(form.spell(answers)) == answers


@given(cells, distinct_cells)
def test_rows_with(column, texts):
    form = RowsWith(columns=((column, tuple(texts)),))
    read_column, read_texts = form.read(form.spell(column, texts))
    assert (read_column, SeveralOf(texts=tuple(texts)).read(read_texts)) == (column, texts)
