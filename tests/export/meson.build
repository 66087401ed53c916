if get_option('gui')
  foreach name : ['picture-export', 'table-export']
    program = executable('test-' + name, f'test-@name@.c',
      dependencies: [test_support_dep, libcallscope_app_dep],
    )
    test(name, program,
      depends: callscope_cli,
      env: unit_test_environment,
      protocol: 'tap',
      suite: 'window',
    )
  endforeach
endif
