app_resources = gnome.compile_resources('callscope-resources', 'callscope.gresource.xml',
  c_name: 'cs',
)
subdir('colors')
subdir('flame')
subdir('formulas')
subdir('narrowing')
subdir('overview')
subdir('search')
subdir('timeline')
subdir('compare')
if get_option('measure')
  subdir('machine')
  subdir('record')
endif
