# Written by `cargo xtask kernels`.
lw $3, 88($4)
lw $2, 92($4)
402:
andi $6, $7, 255
addu $5, $3, $6
subu $2, $2, $5
addiu $5, $6, -4
bltz $2, 662f
sll $5, $5, 22
672:
addu $2, $6, $5
addu $2, $3, $2
sw $2, 0($3)
sw $3, 112($4)
addu $2, $3, $6
sw $2, 88($4)
422:
move $2, $0
jr $31
addiu $29, $29, 0
662:
ori $2, $0, 1
b 422b
sw $2, 124($4)
