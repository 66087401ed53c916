executable('stalls', 'stalls.c',
  link_with: window_helpers,
  dependencies: libcallscope_app_dep,
  build_by_default: false,
)
