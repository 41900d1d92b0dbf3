# Soil-moisture packages that are alike enough to give each other away share a cluster.
# The numbered datasets and their clusters are those of bioepic-data/data-harmonization-eval.
datasets:
  - {name: dataset-01, index: 1, cluster: cluster_1}
  - {name: dataset-03, index: 3, cluster: cluster_1}
  - {name: dataset-16, index: 16, cluster: cluster_1}
  - {name: dataset-27, index: 27, cluster: cluster_1}
  - {name: dataset-15, index: 15, cluster: cluster_2}
  # Each of the rest is a cluster of its own.
  - {name: dataset-04, index: 4}
  - {name: dataset-08, index: 8}
  - {name: dataset-09, index: 9}
  - {name: dataset-18, index: 18}
  - {name: dataset-25, index: 25}
  - {name: ameriflux-base}
  - {name: campbell-toa5-teros12-counts}
  - {name: compass-l1-long}
  - {name: decagon-em50}
  - {name: gravimetric-cores}
  - {name: refuse-model-output}
  - {name: refuse-soil-temperature}
  - {name: refuse-water-chemistry}
  - {name: snotel-daily}
