if get_option('gui')
  program = executable('test-table-export', 'test-table-export.c',
    dependencies: [test_support_dep, libcallscope_app_dep],
  )
  test('table-export', program,
    depends: callscope_cli,
    env: unit_test_environment,
    protocol: 'tap',
    suite: 'window',
  )
endif
