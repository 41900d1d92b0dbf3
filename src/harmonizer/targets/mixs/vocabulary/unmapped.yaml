# Columns that sample sheets often have and this schema has no slot for: what they are about, and how they are written.
# A slot whose own phrase covers these words still matches.

the layout of the study: >-
  plot, subplot, block, replicate, transect, quadrat, subsample, cage, tank, pen, pot, batch, row, column, cruise, cast,
  leg, expedition, campaign, timepoint, time point, ring, mesocosm, microcosm
a day count, not a date: julian, doy, day year, day since, day after, elapsed, time since, year since, time zone, timezone, week
a soil property with no slot: >-
  bulk density, cec, cation exchange, base saturation, gravel, aggregate, water potential,
  carbonate, caco3, thickness
a substance with no slot: >-
  n2o, nitrous oxide, urea, fluoride, boron, molybdenum, strontium, barium, lithium, selenium, bicarbonate, hco3, hardness,
  total dissolved solids, cdom, fdom, suva, dms, dmsp, phycocyanin, fucoxanthin, zeaxanthin, peridinin, lignin,
  protein, phosphatase, urease
the surroundings, not the sample: secchi, mixed layer, distance, dist, ndvi, aridity, evapotranspiration, continent, cloud, wave, canopy cover
an archive's bookkeeping: >-
  empo, qiita, environment package, physical sample remaining, public, investigation type, biosample model, ena checklist,
  geodetic date, assigned from, collection by, collector, recorded by, vial, flask
