id: https://example.org/birds
name: birds
version: 1.2.0
imports: [linkml:types, parts/common]
default_range: string
settings:
  letters: "[A-Z]{2}"
classes:
  Survey:
    tree_root: true
    attributes:
      captures: {range: Capture, multivalued: true, inlined_as_list: true}
      nests: {range: Nest, multivalued: true, inlined_as_list: true}
  Capture:
    is_a: Observation
    mixins: [Weighed]
    slot_usage:
      mass: {maximum_value: 500}
    attributes:
      ring:
        identifier: true
        aliases: [band number]
        structured_pattern: {syntax: '{letters}\d{3}', interpolated: true}
      wing length: {is_a: length}
      age: {range: Age}
      recaptured: {range: boolean}
      colours: {multivalued: true, maximum_cardinality: 2}
    rules:
      - description: A nestling's wing is at most 40 mm.
        preconditions: {slot_conditions: {age: {equals_string: nestling}}}
        postconditions: {slot_conditions: {wing length: {maximum_value: 40}}}
  Nest:
    is_a: Observation
    attributes:
      box: {required: true}
      eggs: {range: integer, minimum_value: 0, aliases: [clutch size]}
    unique_keys:
      visit: {unique_key_slots: [box, date]}
enums:
  Age:
    inherits: [Flying]
    minus: [{permissible_values: {senile: }}]
    permissible_values:
      nestling: {aliases: [pullus]}
