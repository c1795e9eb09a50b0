# Written by `cargo xtask kernels`.
lw $9, 20($4)
lw $5, 84($4)
lw $2, 96($4)
lw $8, 80($4)
lw $10, 12($4)
lw $3, 88($4)
lw $6, 0($6)
lw $13, 92($4)
or $14, $10, $6
412:
andi $11, $7, 255
lw $12, 72($4)
andi $6, $14, 8
addu $10, $3, $11
srl $7, $7, 8
subu $10, $13, $10
srlv $7, $7, $9
lw $9, 76($4)
sll $7, $7, 2
xor $5, $7, $5
addu $5, $8, $5
subu $8, $5, $12
bltz $10, 682f
sra $7, $8, 31
692:
and $7, $8, $7
subu $5, $5, $7
subu $7, $5, $9
sra $5, $7, 31
and $5, $7, $5
addu $8, $5, $9
lw $5, 0($8)
addiu $7, $11, -4
bne $6, $0, 772f
sll $7, $7, 22
782:
addu $2, $3, $11
sw $2, 88($4)
addu $2, $5, $7
sw $2, 0($3)
sw $3, 0($8)
432:
move $2, $0
jr $31
addiu $29, $29, 0
682:
ori $2, $0, 1
b 432b
sw $2, 124($4)
772:
subu $6, $5, $2
subu $2, $3, $5
or $2, $6, $2
bltz $2, 842f
nop
852:
b 782b
nop
842:
andi $6, $14, 8
addu $2, $11, $6
addu $2, $3, $2
subu $2, $13, $2
bltz $2, 932f
nop
942:
bne $6, $0, 962f
nop
972:
b 852b
nop
932:
ori $2, $0, 1
b 432b
sw $2, 124($4)
962:
addu $6, $3, $11
lw $9, 104($4)
lui $2, 256
addiu $11, $11, 8
addu $2, $5, $2
move $5, $6
sw $2, 0($6)
b 972b
sw $9, 4($6)
