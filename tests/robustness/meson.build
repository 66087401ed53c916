test('odd-input', find_program('test-terminal'),
  args: [
    meson.project_source_root(),
    callscope_cli,
    (get_option('b_sanitize') != 'none').to_string(),
    get_option('gui') ? callscope : [],
  ],
  env: test_environment + {'TEXTDOMAINDIR': meson.project_build_root() / 'po'},
  depends: translations,
  protocol: 'tap',
  suite: 'robustness',
  timeout: 300,
)

window_tests += {'folder': 'robustness', 'names': ['window']}
