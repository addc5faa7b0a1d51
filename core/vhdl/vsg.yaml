# vsg's own style, but for these.
rule:
  # Entities are instantiated directly, with no component to keep in step.
  instantiation_034:
    method: entity
  # Each entity has one architecture.
  instantiation_036:
    disable: true
  # Generics are written as constants are.
  generic_007:
    case: lower
  generic_map_002:
    case: lower
  # A memory's sweep must start somewhere, and is never reset.
  signal_007:
    disable: true
  length_001:
    length: 120
    severity: Error
  # A board without a generator leaves its port unconnected.
  port_012:
    disable: true
