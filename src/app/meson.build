app_sources = files(
  'cs-job.c',
)
subdir('source')
subdir('threads')

app_dependencies = [
  libcallscope_dep,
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
