# The state objects are built without GTK, and tested without a display.
subdir('state')
libcallscope_state = static_library('callscope-state', state_sources,
  dependencies: libcallscope_dep,
)
libcallscope_state_dep = declare_dependency(
  link_with: libcallscope_state,
  dependencies: libcallscope_dep,
)

app_sources = []
subdir('calls')
subdir('colors')
subdir('columns')
subdir('compare')
subdir('export')
subdir('flame')
subdir('formulas')
subdir('inspector')
subdir('narrowing')
subdir('overview')
subdir('page')
subdir('remote')
subdir('search')
subdir('series')
subdir('shell')
subdir('source')
subdir('threads')
subdir('timeline')
subdir('tree')
subdir('widgets')
if get_option('measure')
  subdir('machine')
  subdir('record')
endif

app_dependencies = [
  libcallscope_state_dep,
  cc.find_library('util', required: false),
  dependency('gdk-pixbuf-2.0'),
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
]

libcallscope_app = static_library('callscope-app', app_sources, app_resources,
  dependencies: app_dependencies,
)

# Only templates refer to the resources and to many types, which GtkBuilder finds by their symbols.
libcallscope_app_dep = declare_dependency(
  link_whole: libcallscope_app,
  link_args: '-Wl,--export-dynamic',
  dependencies: app_dependencies,
)

callscope = executable('callscope', 'main.c',
  dependencies: libcallscope_app_dep,
  install: true,
)
