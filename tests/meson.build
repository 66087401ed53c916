test_environment = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'LC_ALL': 'C.UTF-8',
}

subdir('support')
subdir('unit')
subdir('charts')
if get_option('gui')
  subdir('window')
  subdir('benchmark')
  subdir('source-pane')
  subdir('thread-pane')
  subdir('timeline-window')
endif
subdir('docs')
subdir('export')
subdir('flame')
subdir('formulas')
subdir('fuzz')
subdir('narrowing')
subdir('overview')
subdir('robustness')
subdir('search')
subdir('views')
subdir('compare')
subdir('compare-window')
subdir('record-window')
subdir('reports')
subdir('timeline')
subdir('trace')
if get_option('measure')
  subdir('counters')
  subdir('recording')
endif
