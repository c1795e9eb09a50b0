# Written by `cargo xtask kernels`.
lw $2, 84($4)
lw $6, 72($4)
lw $5, 76($4)
sll $3, $7, 2
bne $2, $0, 122f
addu $3, $6, $3
132:
sw $3, 80($4)
move $2, $0
jr $31
addiu $29, $29, 0
122:
addiu $2, $5, 1
sll $3, $7, 2
b 132b
subu $3, $2, $3
