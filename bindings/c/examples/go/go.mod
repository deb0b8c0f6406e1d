module metasplice-example

go 1.19
