app_resources += gnome.compile_resources('record-resources', 'record.gresource.xml',
  c_name: 'cs_record',
)
