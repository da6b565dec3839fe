# Transliterates Serbian Cyrillic, because the treebank and so the teacher are Latin. Needs a UTF-8 locale.
s/Љ([[:upper:]])/LJ\1/g; s/Њ([[:upper:]])/NJ\1/g; s/Џ([[:upper:]])/DŽ\1/g
s/Љ/Lj/g; s/Њ/Nj/g; s/Џ/Dž/g; s/љ/lj/g; s/њ/nj/g; s/џ/dž/g
y/абвгдђежзијклмнопрстћуфхцчшАБВГДЂЕЖЗИЈКЛМНОПРСТЋУФХЦЧШ/abvgdđežzijklmnoprstćufhcčšABVGDĐEŽZIJKLMNOPRSTĆUFHCČŠ/
