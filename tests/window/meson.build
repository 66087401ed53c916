window_helpers = static_library('window-helpers', 'driver.c', 'tree-driver.c', 'widgets.c',
  dependencies: app_dependencies,
)

window_test_environment = test_environment + {
  'ADW_DISABLE_PORTAL': '1',
  'GDK_BACKEND': 'x11',
  'GDK_DEBUG': 'gl-disable',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'test',
}

foreach name : ['arranging', 'call-tree', 'restoring', 'split', 'spread-columns', 'tabs', 'views']
  program = executable('test-' + name, f'test-@name@.c',
    link_with: window_helpers,
    dependencies: [libcallscope_app_dep, test_support_dep],
  )
  test(name, find_program('xvfb-run'),
    args: ['-a', 'dbus-run-session', program],
    env: window_test_environment,
    depends: compiled_schemas,
    is_parallel: false,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endforeach

test('row-model', executable('test-row-model', 'test-row-model.c', dependencies: libcallscope_app_dep),
  env: test_environment,
  protocol: 'tap',
  suite: 'window',
  timeout: 120,
)
