id: https://example.org/common
name: common
imports: [linkml:types]
classes:
  Observation:
    abstract: true
    slots: [date]
  Weighed:
    mixin: true
    slots: [mass]
slots:
  date: {range: date, required: true, minimum_value: "2000-01-01"}
  mass: {range: float, minimum_value: 1, aliases: [weight], unit: {ucum_code: g}}
  length: {range: float, minimum_value: 0, unit: {descriptive_name: millimeter}}
enums:
  Flying:
    permissible_values:
      adult:
      juvenile:
      senile:
