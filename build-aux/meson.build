# The benchmark's yardstick.
executable('floor', 'floor.c', dependencies: dependency('libxml-2.0'), build_by_default: false)
