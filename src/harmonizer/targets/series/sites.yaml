id: urn:harmonizer:sites
name: sites
prefixes:
  linkml: https://w3id.org/linkml/
  sites: "urn:harmonizer:sites:"
default_prefix: sites
default_range: string
imports:
  - linkml:types

classes:
  Site:
    title: Sites
    description: A place that has readings.
    attributes:
      site_id:
        title: site
        description: The site's name, as the readings spell it.
        identifier: true
      lat_lon:
        title: latitude and longitude
        description: Decimal degrees on WGS 84.
        examples: [{value: 38.92 -106.95}]
