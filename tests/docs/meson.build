test_commands = find_program('test-commands')
quitting_window = not get_option('gui') ? [] : executable('quitting-window', 'quitting-window.c',
  dependencies: [window_dep, test_support_dep],
)

test('manual', get_option('gui') ? with_display : test_commands,
  args: [
    get_option('gui') ? test_commands.full_path() : [],
    meson.project_source_root(),
    callscope_cli,
    quitting_window,
  ],
  depends: get_option('gui') ? compiled_schemas : [],
  env: test_environment,
  protocol: 'tap',
  suite: 'docs',
  timeout: 300,
)
