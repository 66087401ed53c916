app_resources += gnome.compile_resources('machine-resources', 'machine.gresource.xml',
  c_name: 'cs_machine',
)
