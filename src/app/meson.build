app_sources = files(
  'cs-alert.c',
  'cs-appearance.c',
  'cs-application.c',
  'cs-divider.c',
  'cs-drawing.c',
  'cs-file-dialog.c',
  'cs-job.c',
  'cs-notice.c',
  'cs-page-state-columns.c',
  'cs-page-state-loading.c',
  'cs-page-state-places.c',
  'cs-page-state-time.c',
  'cs-page-state.c',
  'cs-page.c',
  'cs-preferences-window.c',
  'cs-profile-actions.c',
  'cs-profile-file.c',
  'cs-profile-labels.c',
  'cs-profile-view.c',
  'cs-recent.c',
  'cs-tab-area.c',
  'cs-tab-group.c',
  'cs-table-actions.c',
  'cs-window-actions.c',
  'cs-window-compare.c',
  'cs-window.c',
)
subdir('colors')
subdir('columns')
subdir('compare')
subdir('export')
subdir('flame')
subdir('formulas')
subdir('narrowing')
subdir('overview')
subdir('search')
subdir('source')
subdir('threads')
subdir('timeline')
subdir('tree')
if get_option('measure')
  subdir('machine')
  subdir('record')
endif

app_dependencies = [
  libcallscope_dep,
  cc.find_library('util', required: false),
  dependency('gdk-pixbuf-2.0'),
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
]

libcallscope_app = static_library('callscope-app', app_sources, app_resources,
  dependencies: app_dependencies,
)

# Nothing refers to the resources by name, so the linker must be told to keep them.
libcallscope_app_dep = declare_dependency(
  link_whole: libcallscope_app,
  dependencies: app_dependencies,
)

callscope = executable('callscope', 'main.c',
  dependencies: libcallscope_app_dep,
  install: true,
)
