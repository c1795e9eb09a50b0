# Written by `cargo xtask kernels`.
addiu $29, $29, -16
sw $19, 12($29)
sw $18, 8($29)
sw $17, 4($29)
sw $16, 0($29)
lw $10, 8($4)
lw $13, 24($4)
lw $6, 32($4)
lw $8, 28($4)
lw $12, 0($4)
lw $9, 12($4)
lw $2, 20($4)
lw $5, 36($4)
lw $3, 40($4)
lw $11, 4($4)
move $18, $7
sll $19, $13, 11
212:
mult $19, $12
addu $7, $11, $9
lw $16, 20($18)
mfhi $13
nop
nop
mult $16, $12
sll $24, $13, 5
lw $1, 24($18)
mfhi $13
nop
nop
mult $8, $11
sll $14, $13, 3
lw $17, 8($18)
mfhi $13
lui $15, 8192
subu $24, $15, $24
mult $1, $12
sll $13, $13, 3
lw $25, 28($18)
mfhi $15
sll $15, $15, 3
addu $13, $14, $13
mult $6, $11
addu $13, $17, $13
lw $17, 12($18)
mfhi $14
sll $14, $14, 3
addu $14, $15, $14
mult $25, $12
sw $13, 8($18)
lw $15, 16($18)
mfhi $13
addu $14, $17, $14
addiu $2, $2, -1
mult $5, $11
sll $13, $13, 3
mfhi $11
sll $11, $11, 3
addu $11, $13, $11
mult $16, $24
mfhi $13
sw $14, 12($18)
sll $14, $13, 3
mult $8, $12
mfhi $13
sll $13, $13, 3
addu $13, $14, $13
mult $1, $24
mfhi $14
addu $11, $15, $11
sll $15, $14, 3
mult $6, $12
mfhi $14
sll $14, $14, 3
addu $14, $15, $14
mult $25, $24
sw $13, 20($18)
sw $11, 16($18)
mfhi $11
sll $11, $11, 3
sw $14, 24($18)
mult $5, $12
mfhi $13
sll $13, $13, 3
addu $11, $11, $13
mult $12, $10
sw $11, 28($18)
addiu $18, $18, 32
mfhi $11
sll $11, $11, 3
addu $11, $7, $11
mult $24, $10
mfhi $7
sll $7, $7, 3
beq $2, $0, 852f
addu $12, $12, $7
862:
bne $18, $3, 212b
nop
232:
sw $12, 0($4)
sw $11, 4($4)
sw $2, 20($4)
move $2, $0
lw $19, 12($29)
lw $18, 8($29)
lw $17, 4($29)
lw $16, 0($29)
jr $31
addiu $29, $29, 16
852:
lw $2, 16($4)
move $12, $0
b 862b
move $11, $0
