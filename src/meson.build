library_sources = []
subdir('model')
subdir('formats')
subdir('rpc')
subdir('analysis')
subdir('remote')
subdir('report')

library_includes = [config_include, include_directories('.')]
library_dependencies = [
  cc.find_library('m', required: false),
  cc.find_library('stdc++'),
  dependency('cairo', version: '>= 1.16'),
  dependency('fontconfig'),
  dependency('gio-unix-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  dependency('libarchive', version: '>= 3.3.3'),
  dependency('libpng', version: '>= 1.6.22'),
  dependency('libxml-2.0'),
  dependency('pangocairo', version: '>= 1.44'),
  dependency('yaml-0.1'),
]

if get_option('measure')
  subdir('measure')
  subdir('sampler')
  library_dependencies += [
    cc.find_library('pfm'),
    dependency('capstone', version: '>= 4.0.2', include_type: 'system'),
    dependency('libdw', version: '>= 0.171'),
    dependency('libelf'),
    dependency('papi'),
  ]
endif

libcallscope = static_library('callscope', library_sources,
  include_directories: library_includes,
  dependencies: library_dependencies,
)

libcallscope_dep = declare_dependency(
  link_with: libcallscope,
  include_directories: library_includes,
  dependencies: library_dependencies,
)

subdir('cli')
if get_option('gui')
  subdir('app')
endif
