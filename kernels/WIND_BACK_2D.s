# Written by `cargo xtask kernels`.
addiu $29, $29, -8
sw $16, 0($29)
lw $5, 24($4)
lw $6, 32($4)
lw $12, 0($4)
lw $9, 12($4)
lw $8, 28($4)
lw $2, 20($4)
lw $11, 4($4)
lw $10, 8($4)
lw $3, 40($4)
sll $5, $5, 11
move $16, $7
202:
mult $5, $12
lui $7, 8192
lw $25, 16($16)
mfhi $13
sll $13, $13, 5
subu $15, $7, $13
mult $25, $12
addu $7, $11, $9
lw $24, 20($16)
mfhi $13
addiu $2, $2, -1
nop
mult $8, $11
sll $14, $13, 3
lw $1, 8($16)
mfhi $13
sll $13, $13, 3
addu $13, $14, $13
mult $24, $12
addu $13, $1, $13
lw $1, 12($16)
mfhi $14
sll $14, $14, 3
sw $13, 8($16)
mult $6, $11
mfhi $11
sll $11, $11, 3
addu $11, $14, $11
mult $25, $15
mfhi $13
sll $13, $13, 3
addu $14, $1, $11
mult $8, $12
mfhi $11
sll $11, $11, 3
sw $14, 12($16)
mult $24, $15
mfhi $14
sll $14, $14, 3
addu $11, $13, $11
mult $6, $12
mfhi $13
sll $13, $13, 3
addu $13, $14, $13
mult $12, $10
sw $11, 16($16)
mfhi $11
sll $11, $11, 3
addu $11, $7, $11
mult $15, $10
sw $13, 20($16)
addiu $16, $16, 24
mfhi $7
sll $7, $7, 3
beq $2, $0, 712f
addu $12, $12, $7
722:
bne $16, $3, 202b
nop
222:
sw $12, 0($4)
sw $11, 4($4)
sw $2, 20($4)
move $2, $0
lw $16, 0($29)
jr $31
addiu $29, $29, 8
712:
lw $2, 16($4)
move $12, $0
b 722b
move $11, $0
