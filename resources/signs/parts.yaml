# Pieces that several patterns share. A pattern names one in braces.
LIBRARY: (lib[a-z_+\-]{1,30}\.so(?:\.\d{1,2}){0,3}|[a-z][a-z_\d]{2,36}\.dll)
FOLDER: (?:[^'\"]{0,200}?[/\\])??
SIZE: (\d{1,6}(?:\.\d{1,3})? [kmg]i?b)
DRIVER: (\d{3}\.\d{1,3}(?:\.\d{1,2})?)
CAPABILITY: (\d{1,2}\.\d)
NAME: ([a-z][a-z\d§()\-./]{2,50}?)
TIME: (\d\d:\d\d:\d{2,10})\.\d{6}
CUDNN_HANDLE: 'could not create cudnn handle: cudnn_status_'
