# Made-up rows. Each invalid one is the first valid row with one change; null takes a value away.
valid:
  - {datetime_UTC: "2021-06-01T07:00:00Z", site_id: Fen, depth_m: 0.1, replicate: 1, is_timeseries: true,
     interval_min: 30, volumetric_water_content_m3_m3: 0.31}
  - {datetime_UTC: "2021-06-01T06:00:00Z", site_id: Ridge, is_timeseries: false, gravimetric_water_content_gH2O_gs: 1.4}
  - {datetime_UTC: "2021-06-01T07:00:00Z", site_id: Fen, depth_m: 0, water_potential_kPa: 0}
invalid:
  no time: {datetime_UTC: null}
  a local time: {datetime_UTC: "2021-06-01T07:00:00"}
  a day that does not exist: {datetime_UTC: "2021-02-31T07:00:00Z"}
  no site: {site_id: null}
  a site that is not text: {site_id: 7}
  a depth above ground: {depth_m: -0.1}
  a depth beyond 100 m: {depth_m: 101}
  a depth that is not a number: {depth_m: 10 cm}
  a replicate that is not a number: {replicate: A}
  a flag that is not true or false: {is_timeseries: hourly}
  a negative interval: {interval_min: -30}
  an interval beyond a million minutes: {interval_min: 1000001}
  a negative volumetric content: {volumetric_water_content_m3_m3: -0.01}
  a volumetric content in percent: {volumetric_water_content_m3_m3: 31}
  a negative gravimetric content: {gravimetric_water_content_gH2O_gs: -0.01}
  a gravimetric content in percent: {gravimetric_water_content_gH2O_gs: 45}
  a tension in place of a potential: {water_potential_kPa: 33}
  a potential below a million kPa: {water_potential_kPa: -1000001}
  no reading: {volumetric_water_content_m3_m3: null}
  a column that the schema lacks: {temperature_C: 9}
