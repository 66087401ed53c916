test_support = static_library('test-support',
  'cs-sketch-random.c',
  'cs-sketch-v4-meta.c',
  'cs-sketch-v4.c',
  'cs-sketch.c',
  'cs-test-cli.c',
  'cs-test-files.c',
  'cs-test-trace.c',
  'cs-test-view.c',
  'cs-test-xml.c',
  'cs-test.c',
  get_option('measure') ? 'cs-test-counters.c' : [],
  include_directories: include_directories('..'),
  dependencies: libcallscope_dep,
)

test_support_dep = declare_dependency(
  link_with: test_support,
  include_directories: include_directories('..'),
  dependencies: libcallscope_dep,
)
