report_test_helpers = static_library('report-test-helpers', 'reading.c',
  dependencies: test_support_dep,
)

foreach name : ['damage', 'papi', 'vtune-layouts', 'vtune-saving']
  program = executable(f'test-reports-@name@', f'test-@name@.c',
    dependencies: test_support_dep,
    link_with: report_test_helpers,
  )
  test(name, program,
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'reports',
    timeout: 300,
  )
endforeach
