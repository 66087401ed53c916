# The benchmark's yardstick.
executable('floor', 'floor.c', dependencies: dependency('libxml-2.0'), build_by_default: false)

# benchmark-recording builds it with each compiler. This tells the linters how.
executable('recorded-load', 'recorded-load.c',
  dependencies: dependency('openmp', required: false),
  build_by_default: false,
)
