"""Whatever a table holds, the job completes, its rows are valid, and its script agrees."""

import csv
import io

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harmonizer.targets.soil_moisture.schema.models import SoilMoistureReading

COLUMNS = {
    "site": ["N", "n-1", "", "NA", "7", "é"],
    "Plot": ["1", "2", ""],
    "Date": ["2021-11-07", "11/7/2021", "13/45/21", "", "44348", "7-Nov"],
    "Time": ["01:30", "24:00", "130", "", "noon"],
    "timestamp": ["2021-11-07 01:30", "2021-03-14 02:30:00", "2021-06-01T00:00Z", "-9999"],
    "depth": ["5", "0-10 cm", "15-May", "", "deep", "-9999", "900 m"],
    "rep": ["1", "2", "b", ""],
    "treatment": ["control", "warmed", ""],
    "lat": ["40.5", "", "north", "400"],
    "lon": ["-105.5", "-9999"],
    "SWP_10cm": ["-33", "12", "NaN", "-1e9", "<5", "-8888"],
    "moisture": ["20", "0.2", "", "wet", "3000"],
}
READINGS = ["0.2", "0.35", "25", "-0.1", "", "-9999", "1e-5", "0.2*"]


@st.composite
def tables(draw):
    pools = {
        name: COLUMNS[name]
        for name in draw(st.lists(st.sampled_from(list(COLUMNS)), unique=True, min_size=1))
    }
    pools["VWC (m3/m3)"] = READINGS
    rows = draw(st.lists(st.tuples(*map(st.sampled_from, pools.values())), min_size=2, max_size=6))
    csv.writer(stream := io.StringIO()).writerows([pools, *rows])
    return stream.getvalue()


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(text=tables())
def test_any_table_gives_valid_rows_or_none(harmonize, text):
    package = harmonize(text, timezone="America/Denver", context="Sampled in 2021.")
    package.job.write_files()
    assert len(package.readings) >= len(package.table())
    for row in package.table():
        SoilMoistureReading.model_validate({slot: text for slot, text in row.items() if text}, strict=False)
