library_sources += files(
  'cs-hotspot-groups.c',
  'cs-hotspots.c',
  'cs-own-cost.c',
)
