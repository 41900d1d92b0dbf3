"""The working columns that drafted steps make. The brackets keep them apart from any header of a source."""

TIME, SITE, DEPTH, SENSOR, NUMBER = "[time]", "[site]", "[depth]", "[sensor]", "[replicate]"
HEADER, NAME, VARIABLE, UNIT = "[header]", "[name]", "[variable]", "[unit]"
VALUE, READING, INTERVAL, IS_SERIES = "[value]", "[reading]", "[interval]", "[is series]"
SITE_AS_WRITTEN = "[site as written]"
SOURCE = "[source]"
